- id: planls
  name: planls
  description: Check plans and trackers
  entry: planls check
  language: rust
  files: (?i)(\.md|(^|/)(\.ac/plans/[^/]*/checkpoint\.json|\.openspec\.yaml|architext\.json|roadmap\.json|tasks/[^/]*/plan\.json))$
  require_serial: true
