- id: toego
  name: toego check
  description: Report Korean spacing, spelling, grammar and wrong-word errors
  entry: toego check
  language: python
  files: &documents (?i)\.(txt|md|markdown|x?html?|srt|vtt|sa?mi|po)$
  require_serial: true

- id: toego-fix
  name: toego fix
  description: Apply the safe corrections, and report the rest
  entry: toego fix
  language: python
  files: *documents
  require_serial: true
