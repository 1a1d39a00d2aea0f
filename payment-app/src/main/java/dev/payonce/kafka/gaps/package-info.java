/** Notices records that left an input topic unread, and remembers them in Kafka. */
@NullMarked
package dev.payonce.kafka.gaps;

import org.jspecify.annotations.NullMarked;
