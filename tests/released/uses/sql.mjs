// Uses of the stable tables and views of shoal.db.

const selectAll = (table) => ({ sql: `SELECT * FROM ${table}` });

export const sql = ["species", "census", "events", "genes", "traits", "food_preferences", "deaths", "species_details", "world", "vocabulary"].map(selectAll);

/** On a frozen world, which has rows in each, and values in the columns that `sql` finds empty. */
export const sql2 = [
  ...["further_genes", "trait_history", "gene_history", "diets", "diet_history", "creatures", "clips", "visits", "uptime"],
  ...["species", "species_details", "events"],
].map(selectAll);
