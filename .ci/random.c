/* Rust's standard library asks Windows for this, and Debian 12's Wine does not have it. */

int SystemFunction036(void *buffer, unsigned long length);

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
  return SystemFunction036(buffer, (unsigned long)length) & 0xff;
}
