/** Shows what the service would do with some records, for {@code inspect} and {@code init}. */
@NullMarked
package dev.payonce.cli.preview;

import org.jspecify.annotations.NullMarked;
