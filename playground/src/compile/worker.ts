// Makes the calls that compiler.ts posts.
import { createCompiler } from "xo-wasm";
import { serve } from "../remote.ts";

serve(createCompiler());
