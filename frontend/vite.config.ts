import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // A rendered document aligns its tables with style attributes.
  "style-src-attr 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self'",
  // The dev build carries the bindings to a browser over a WebSocket.
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

// Only the built page gets it, since live reload works by inline scripts and styles.
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
}

export default defineConfig({
  plugins: [react(), contentSecurityPolicy],
  build: {
    target: 'safari16',
    // The page is read from the binary, not over a network, so a large chunk costs little.
    chunkSizeWarningLimit: 1000,
    // The policy allows no data: address, which is what a small font would become.
    assetsInlineLimit: 0,
    // build/licences.sh reads which packages were bundled.
    license: { fileName: '.vite/bundled.json' },
  },
})
