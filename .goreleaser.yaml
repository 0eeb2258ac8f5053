version: 2
project_name: clconform

before:
  hooks:
    - go run -tags manual ./cmd/clconform bin/manual

builds:
  - main: ./cmd/clconform
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    targets: [linux_amd64, linux_arm64, linux_arm_7, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

snapshot:
  version_template: "{{ .Env.RELEASE }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - LICENSE
      - README.md
      - docs/*
      - baselines/*
      - { src: bin/manual/man/*, dst: man, strip_parent: true }
      - { src: bin/manual/completions/*, dst: completions, strip_parent: true }

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb]
    maintainer: The clconform authors
    license: Apache-2.0
    section: devel
    description: Tests OpenCL drivers against the specification
    dependencies: [libc6]
    recommends: ["ocl-icd-libopencl1 | libopencl1"]
    suggests: [pocl-opencl-icd]
    contents:
      - { src: bin/manual/man/*.1, dst: /usr/share/man/man1/ }
      - { src: bin/manual/completions/clconform.bash, dst: /usr/share/bash-completion/completions/clconform }
      - { src: bin/manual/completions/_clconform, dst: /usr/share/zsh/vendor-completions/_clconform }
      - { src: bin/manual/completions/clconform.fish, dst: /usr/share/fish/vendor_completions.d/clconform.fish }
      - { src: baselines/*, dst: /usr/share/clconform/baselines/ }
      - { src: LICENSE, dst: /usr/share/doc/clconform/copyright }

changelog:
  disable: true

release:
  disable: true
