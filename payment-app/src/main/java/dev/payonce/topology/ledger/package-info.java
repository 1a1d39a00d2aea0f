/** The stage that runs the ledger on a Streams task. */
@NullMarked
package dev.payonce.topology.ledger;

import org.jspecify.annotations.NullMarked;
