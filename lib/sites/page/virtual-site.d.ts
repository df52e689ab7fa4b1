/** The one site that this page script is built for: see modules/page-scripts.ts. */
declare module 'virtual:site' {
  export const site: import('../list').SiteId;
  export const adapter: import('../adapter').Adapter;
}
