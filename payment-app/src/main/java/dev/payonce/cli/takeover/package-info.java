/** Takes orders over from another system: imports its charges, and releases the orders that it left. */
@NullMarked
package dev.payonce.cli.takeover;

import org.jspecify.annotations.NullMarked;
