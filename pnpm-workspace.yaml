packages:
  - packages/*
  - editors/*
  - examples
allowBuilds:
  core-js: false
  esbuild: false
permissions:
  pixi.js:
    skills: false
