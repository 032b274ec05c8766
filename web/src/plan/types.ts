import type { Schemas } from "../api/client";

export type Plan = Schemas["Plan"];
export type Step = Schemas["Step"];
export type Axis = Schemas["Axis"];
export type Result = Schemas["Result"];
export type StepEdit = Schemas["StepEdit"];
