packages:
  - packages/*
allowBuilds:
  esbuild: false
permissions:
  pixi.js:
    skills: false
