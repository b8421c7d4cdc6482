/**
 * The plugin for ROBOT. Each subclass of {@link org.r2o2.robot.ReasoningCommand} is a command with
 * the prefix {@code r2o2:}, because a plugin cannot add a reasoner to ROBOT's own commands.
 */
package org.r2o2.robot;
