/* What Lua links to in a browser, besides wasi-libc's strings and numbers. */

#include "setjmp.h"

enum { LONGJMP_TAG = 1 };

void __wasm_setjmp(jmp_buf target, unsigned label, void *invocation) {
  target->invocation = invocation;
  target->label = label;
}

/* Which `setjmp` of this invocation the jump is for, or 0 if it is for an outer one. */
unsigned __wasm_setjmp_test(jmp_buf target, void *invocation) {
  return target->invocation == invocation ? target->label : 0;
}

void __wasm_longjmp(jmp_buf target, int value) {
  target->thrown.target = target;
  target->thrown.value = value ? value : 1;
  __builtin_wasm_throw(LONGJMP_TAG, &target->thrown);
}

/* mlua names these libraries, though the sandbox never opens them. */
struct lua_State;
int luaopen_debug(struct lua_State *L) { __builtin_trap(); }
int luaopen_io(struct lua_State *L) { __builtin_trap(); }
int luaopen_os(struct lua_State *L) { __builtin_trap(); }
int luaopen_package(struct lua_State *L) { __builtin_trap(); }
