org.r2o2.robot.ReasonCommand
org.r2o2.robot.ReduceCommand
org.r2o2.robot.MaterializeCommand
org.r2o2.robot.ExplainCommand
org.r2o2.robot.RelationsCommand
