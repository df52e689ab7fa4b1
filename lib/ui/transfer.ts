/** Moving files needs the database library, which no page should wait for as it opens. */
export const transfer = () => import('../protocol/transfer');
