/** Configuration and shared. */
@NullMarked
package dev.payonce;

import org.jspecify.annotations.NullMarked;
