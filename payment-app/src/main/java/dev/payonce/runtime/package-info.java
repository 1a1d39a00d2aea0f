/** Starts, paces and watches Streams, and reads its stores. */
@NullMarked
package dev.payonce.runtime;

import org.jspecify.annotations.NullMarked;
