/** The stage that drops repeats. */
@NullMarked
package dev.payonce.topology.dedup;

import org.jspecify.annotations.NullMarked;
