packages:
  - packages/*
  - editors/*
  - examples
  - site
allowBuilds:
  core-js: false
  esbuild: false
permissions:
  pixi.js:
    skills: false
