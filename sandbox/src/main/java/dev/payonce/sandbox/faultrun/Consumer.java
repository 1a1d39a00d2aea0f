package dev.payonce.sandbox.faultrun;

import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.process.Jvm;
import dev.payonce.sandbox.service.DeadThread;
import dev.payonce.sandbox.service.ServiceProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One instance of what is on trial. */
sealed interface Consumer {

    /** Does not wait for it to be ready. */
    ChildProcess launch();

    /** Deletes what it keeps on its own disk. */
    void wipe();

    List<DeadThread> deadThreads();

    record PayOnce(ServiceProcess service) implements Consumer {
        @Override
        public ChildProcess launch() {
            return service.launch();
        }

        @Override
        public void wipe() {
            service.wipe();
        }

        @Override
        public List<DeadThread> deadThreads() {
            return service.deadThreads();
        }
    }

    record Naive(Path home, Map<String, String> environment) implements Consumer {
        @Override
        public ChildProcess launch() {
            ProcessBuilder command = Jvm.LIGHT.running(MarkThenCharge.class);
            command.environment().putAll(environment);
            return ChildProcess.start(command, home.resolve("service.log"));
        }

        /** Its marks are all in the database. */
        @Override
        public void wipe() {}

        /** It has no stream threads. */
        @Override
        public List<DeadThread> deadThreads() {
            return List.of();
        }
    }
}
