package dev.payonce.sandbox.faultrun;

import dev.payonce.sandbox.process.ChildProcess;
import dev.payonce.sandbox.service.DeadThread;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** The instances that run at present. */
final class Fleet implements AutoCloseable {

    private final List<Member> members = new ArrayList<>();
    private final List<Consumer> everAdded = new ArrayList<>();
    private final IntFunction<Consumer> consumers;
    private int ownExits;

    Fleet(IntFunction<Consumer> consumers) {
        this.consumers = consumers;
    }

    Member add() {
        Consumer consumer = consumers.apply(everAdded.size() + 1);
        everAdded.add(consumer);
        var member = new Member(consumer);
        members.add(member);
        return member;
    }

    /** By SIGTERM, as a deployment scales in. */
    void remove(Member member) {
        members.remove(member);
        member.process.terminate();
        member.consumer.wipe();
    }

    Member any(RandomGenerator random) {
        return members.get(random.nextInt(members.size()));
    }

    /** Between faults every instance should live. One that does not is counted, and restarted as a supervisor would. */
    void supervise() {
        for (Member member : members) {
            if (!member.process.isAlive()) {
                ownExits++;
                member.restart();
            }
        }
    }

    int ownExits() {
        return ownExits;
    }

    /** In every life of every instance, removed ones included. */
    List<DeadThread> deadThreads() {
        return everAdded.stream()
                .flatMap(consumer -> consumer.deadThreads().stream())
                .toList();
    }

    @Override
    public void close() {
        members.forEach(Member::wipe);
    }

    static final class Member {
        private final Consumer consumer;
        private ChildProcess process;

        private Member(Consumer consumer) {
            this.consumer = consumer;
            process = consumer.launch();
        }

        ChildProcess process() {
            return process;
        }

        void restart() {
            process.kill();
            process = consumer.launch();
        }

        void wipe() {
            process.kill();
            consumer.wipe();
        }
    }
}
