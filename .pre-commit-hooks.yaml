- id: planls
  name: planls
  description: Check plans and trackers
  entry: planls check
  language: rust
  files: (?i)(\.md|roadmap\.json|plan\.json|checkpoint\.json)$
  require_serial: true
