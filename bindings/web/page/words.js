// What the page says around the game, in the game's two languages.

const ENGLISH = {
  pitch: "Propellers, mercenaries, and a war that moves.",
  needs: "It needs a keyboard and a mouse, or a gamepad. Your games stay in this browser.",
  licences: "Licences",
  loading: "Loading…",
  play: "Play",
  again: "Load it again",
  grab: "Click to steer with the mouse",
  unloadable: "The game could not be loaded. It needs WebAssembly with SIMD, which browsers have had since 2023.",
  blocked: "Fachoda is open in another tab, which does not answer. Close that tab to go on here.",
  moved: "Your game is saved, and Fachoda now runs in another tab.",
  broken: "The game has met a fault. Its last automatic save is under Continue.",
};

/** @type {typeof ENGLISH} */
const FRENCH = {
  pitch: "Des hélices, des mercenaires, et une guerre qui avance.",
  needs: "Il faut un clavier et une souris, ou une manette. Vos parties restent dans ce navigateur.",
  licences: "Licences",
  loading: "Chargement…",
  play: "Jouer",
  again: "Recharger",
  grab: "Cliquez pour piloter à la souris",
  unloadable: "Le jeu n'a pas pu être chargé. Il lui faut WebAssembly avec SIMD, que les navigateurs ont depuis 2023.",
  blocked: "Fachoda est ouvert dans un autre onglet, qui ne répond pas. Fermez-le pour continuer ici.",
  moved: "Votre partie est sauvegardée, et Fachoda tourne maintenant dans un autre onglet.",
  broken: "Le jeu a rencontré une erreur. Sa dernière sauvegarde automatique est dans Reprendre.",
};

/** @typedef {keyof typeof ENGLISH} Phrase */

/** @param {boolean} isFrench */
export function speak(isFrench) {
  document.documentElement.lang = isFrench ? "fr" : "en";
}

/** @param {Phrase} phrase */
export function say(phrase) {
  return (document.documentElement.lang === "fr" ? FRENCH : ENGLISH)[phrase];
}
