/** The bytes of what is stored. Each format starts with its version, and every later release must read it. */
@NullMarked
package dev.payonce.format;

import org.jspecify.annotations.NullMarked;
