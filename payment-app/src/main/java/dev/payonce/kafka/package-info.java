/** The cluster as seen from outside Streams: settings, names, readers, writers and set-up. */
@NullMarked
package dev.payonce.kafka;

import org.jspecify.annotations.NullMarked;
