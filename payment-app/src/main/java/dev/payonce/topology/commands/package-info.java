/** The stage that reads an orchestrator's commands, and the way back for its replies. */
@NullMarked
package dev.payonce.topology.commands;

import org.jspecify.annotations.NullMarked;
