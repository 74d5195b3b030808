packages:
  - packages/*
allowBuilds:
  core-js: false
  esbuild: false
permissions:
  pixi.js:
    skills: false
