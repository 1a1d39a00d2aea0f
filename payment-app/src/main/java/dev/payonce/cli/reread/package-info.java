/** Finds the records of a type that was skipped, and has the service read them again. */
@NullMarked
package dev.payonce.cli.reread;

import org.jspecify.annotations.NullMarked;
