- id: skill-router-check
  name: check agent skills
  description: Find skills that are broken, unfinished or unlikely to be chosen.
  language: python
  entry: skill-router check
  args: [--skills, skills, --strict]
  # Skills compete, so the library is checked as a whole.
  pass_filenames: false
  files: (?i)(^|/)(\.?skills/|prompts/|agents/|toolsets/|skill\.(md|toml|ya?ml)$|skill-router[^/]*$)
