/** Joins the stages into one Kafka Streams topology. */
@NullMarked
package dev.payonce.topology;

import org.jspecify.annotations.NullMarked;
