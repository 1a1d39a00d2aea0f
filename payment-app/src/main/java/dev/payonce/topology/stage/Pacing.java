package dev.payonce.topology.stage;

/** Decides when one stream thread commits, from what its stages do. */
public interface Pacing {
    void join(Stage stage);

    void leave(Stage stage);

    /** A stage has read or written something that is not yet committed. */
    void worked();

    boolean shouldCommit();
}
