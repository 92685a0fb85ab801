- id: kiln-check
  name: Check Kiln manifests
  description: Runs `manifestc check`, which must be in PATH. `args` starts with the tree's root.
  language: system
  entry: manifestc check
  args: [.]
  # A tree is checked whole, and deleting a file can break it too.
  pass_filenames: false
  always_run: true
