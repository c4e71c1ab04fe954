/** The bytes of a .wasm file, which `npm run build` in web/ writes beside it. */
declare module "*_bg.js" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
