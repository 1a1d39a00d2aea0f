/** Reads CSV as people and spreadsheets save it. */
@NullMarked
package dev.payonce.cli.csv;

import org.jspecify.annotations.NullMarked;
