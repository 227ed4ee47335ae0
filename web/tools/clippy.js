// Lints the Rust that only the browser's build compiles.

import { Toolchain, exitOnFailure } from "./toolchain.js";

await exitOnFailure(async () => new Toolchain().cargo("clippy", ["--", "--deny", "warnings"]));
