"""From files to skills, in four steps.

1. Find the files. `roots` says where to look, and `sources` walks each root, with `folders`, `links` and
   `manifest`.
2. Parse those that have changed. `scan` keeps the cache, and `formats` reads each kind of file, with
   `frontmatter`, `fields`, `misplaced_keys`, `yaml_text`, `toml_text` and `patterns`.
   `tool_lists` reads lists of tools.
3. Decide which skill each name means: `copies`, `names` and `trust`.
4. Make the `Library`: `build`, `overrides` and `library`.
"""
