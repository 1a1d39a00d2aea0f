/** Ties an application to its ledger, its settings and its bank, and keeps its topics safe. */
@NullMarked
package dev.payonce.kafka.setup;

import org.jspecify.annotations.NullMarked;
