/** The stages that read the orders topic, and read its records again. */
@NullMarked
package dev.payonce.topology.intake;

import org.jspecify.annotations.NullMarked;
