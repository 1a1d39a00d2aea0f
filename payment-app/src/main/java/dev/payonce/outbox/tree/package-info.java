/** Turns the bytes of a value, a key or a header into one kind of tree, whatever their format. */
@NullMarked
package dev.payonce.outbox.tree;

import org.jspecify.annotations.NullMarked;
