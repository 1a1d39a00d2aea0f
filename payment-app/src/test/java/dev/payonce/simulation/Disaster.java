package dev.payonce.simulation;

/**
 * Loses the ledger, or all of it that a mirror had yet to copy, and recovers as the manual says: every instance stops,
 * only the payments are kept, old charges are imported again, and the orders are read again.
 */
record Disaster(World world, Cluster cluster, Shop shop, Operator operator, Judge judge, Orchestrator orchestrator) {
    /** Before anything has happened. */
    void loom() {
        Runnable empty = cluster.mirror();
        for (int left = world.dice.oneOf(1, 1, 2); left > 0; left--) {
            long at = world.dice.upTo(world.stormLength);
            if (world.dice.chance(0.4)) {
                world.after(at, () -> strike(Sight.LEDGER_EMPTIED, empty));
            } else {
                world.after(at, () -> rollBackIn(world.dice.upTo(world.stormLength - at)));
            }
        }
    }

    private void rollBackIn(long lag) {
        Runnable mirror = cluster.mirror();
        world.after(lag, () -> strike(Sight.LEDGER_ROLLED_BACK, mirror));
    }

    private void strike(Sight loss, Runnable restore) {
        world.saw(loss);
        restore.run();
        world.ledgerIsIncomplete = true;
        judge.ledgerLost(shop.orderIds);
        orchestrator.ledgerLost();
        operator.importAgain();
        shop.readAgain();
    }
}
