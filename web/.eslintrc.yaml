root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2020, sourceType: module}
rules:
  curly: error
  eqeqeq: error
  max-len: [error, 100]
  prefer-const: error
