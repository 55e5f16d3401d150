// The genes, in the order in which the server sends them. The build checks this list against protocol/genes.h.

// prettier-ignore
export const GENES = [
  'elongation', 'width', 'headPoint', 'jaw', 'dorsalHeight', 'dorsalLength', 'tailFork', 'tailSpan', 'pectoral', 'anal',
  'ventral', 'eye', 'bulk', 'taper', 'fluke', 'finRays', 'tentacles', 'shell', 'claws', 'antennae', 'spines', 'lure',
  'bell', 'pattern', 'patternScale', 'contrast', 'accentHue', 'luminance',
] as const;
