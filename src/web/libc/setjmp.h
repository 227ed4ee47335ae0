/* Lua raises its errors with `longjmp`, which older releases of wasi-libc lack. Clang rewrites
** these two calls into WebAssembly exceptions and the functions of `runtime.c`. */

#pragma once

typedef struct {
  void *invocation;
  unsigned label;
  /* What the exception carries, laid out as Clang reads it. */
  struct {
    void *target;
    int value;
  } thrown;
} jmp_buf[1];

int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);
