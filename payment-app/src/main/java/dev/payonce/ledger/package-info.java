/** Runs one partition's payments. It knows nothing of Kafka. */
@NullMarked
package dev.payonce.ledger;

import org.jspecify.annotations.NullMarked;
