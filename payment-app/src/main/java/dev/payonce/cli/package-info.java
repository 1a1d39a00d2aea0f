/** The jar's commands besides {@code server}. */
@NullMarked
package dev.payonce.cli;

import org.jspecify.annotations.NullMarked;
