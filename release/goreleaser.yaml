# `release/build` runs this, for one target at a time.
version: 2
project_name: luamino
dist: target/dist
snapshot:
  version_template: "{{ .Env.RELEASE_VERSION }}"

builds:
  # Zig links these against an old glibc, whatever the machine has.
  - &zig
    id: linux
    targets: [x86_64-unknown-linux-gnu]
    skip: '{{ ne .Env.RELEASE_TARGET "x86_64-unknown-linux-gnu" }}'
    builder: rust
    flags: [--release, --locked, --features=gamepad]
    # The machine's libudev needs the machine's glibc, but the player's own is loaded in its place.
    env:
      - CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS=-Clink-arg=-Wl,--allow-shlib-undefined
      - CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS=-Clink-arg=-Wl,--allow-shlib-undefined
    hooks:
      post: release/describe "{{ .Path }}"
  - <<: *zig
    id: linux-arm
    targets: [aarch64-unknown-linux-gnu]
    skip: '{{ ne .Env.RELEASE_TARGET "aarch64-unknown-linux-gnu" }}'
  - <<: *zig
    id: windows
    targets: [x86_64-pc-windows-gnu]
    skip: '{{ ne .Env.RELEASE_TARGET "x86_64-pc-windows-gnu" }}'
  - <<: *zig
    id: macos
    targets: [aarch64-apple-darwin]
    skip: '{{ ne .Env.RELEASE_TARGET "aarch64-apple-darwin" }}'
    command: build
  - <<: *zig
    id: macos-intel
    targets: [x86_64-apple-darwin]
    skip: '{{ ne .Env.RELEASE_TARGET "x86_64-apple-darwin" }}'
    command: build

archives:
  - name_template: "luamino-{{ .Version }}-{{ .Env.RELEASE_TARGET }}"
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - src: target/beside
        dst: .

checksum:
  split: true
