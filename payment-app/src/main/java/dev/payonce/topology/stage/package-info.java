/** What all stages share: their base class, their output, and where each input goes next. */
@NullMarked
package dev.payonce.topology.stage;

import org.jspecify.annotations.NullMarked;
