/** Compares the ledger with a bank statement. */
@NullMarked
package dev.payonce.cli.reconcile;

import org.jspecify.annotations.NullMarked;
