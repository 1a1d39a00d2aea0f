/** Finds the input settings for a topic. Names suggest the candidates, and the real decoder says what each would do. */
@NullMarked
package dev.payonce.cli.init;

import org.jspecify.annotations.NullMarked;
