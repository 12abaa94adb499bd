- id: planls
  name: planls
  description: Check plans and trackers
  entry: planls check --strict --since HEAD --and-deleted
  language: rust
  files: (?i)(\.md|(^|/)(\.ac/plans/[^/]*/checkpoint\.json|\.openspec\.yaml|architext\.json|roadmap\.json|tasks/[^/]*/plan\.json))$
  always_run: true
  require_serial: true
