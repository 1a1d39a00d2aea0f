/** Writes, lists and replays dead letters, for the stages, the commands and the API alike. */
@NullMarked
package dev.payonce.deadletters;

import org.jspecify.annotations.NullMarked;
