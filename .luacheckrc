std = "lua54"
max_line_length = 120
exclude_files = { "**/target", "tests/released", "web/dist", "**/node_modules" }

-- Annotations name their parameters and have no bodies, and a field's help shares its line.
files["scripts/types"] =
  { unused = false, unused_args = false, max_line_length = false, ignore = { "241" } }
