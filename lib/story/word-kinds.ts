/** What kind of thing a word tells, where counting it cannot say. English, with a little French and Russian. */
import { termsOf } from './terms';

const terms = (words: string) => new Set(termsOf(words));

/** The stage business of a scene: looks, gestures and tones of voice. */
export const GESTURES = terms(`
  smile grin smirk chuckle giggle sigh nod shrug frown blush blink wink gasp lean tilt pout purr glance gaze
  sparkle twinkle glint shiver tremble flush widen softly gently
  eye eyebrow brow finger shoulder lip cheek chin hair breath spine tone expression
`);

const FILLER = terms(`
  say ask reply answer speak talk tell whisper murmur mutter exclaim cry shout continue remark add laugh pause
  look stare watch see seem appear notice hear listen sound feel think know suppose guess wonder mean
  sit stand step move walk come go get put let try want like keep make take give begin start wait shake turn
  face head hand arm mouth voice
  slowly quickly quietly slightly suddenly really actually certainly definitely totally finally simply
  soft gentle slight little bit lot much many quite rather almost just even still also ever never always perhaps maybe
  now soon yet already away back around along upon toward towards across though however indeed anyway else enough
  thing something anything nothing everything someone anyone everyone somebody anybody everybody nobody one
  way time moment minute morning evening kind sort stuff chair door
  long deep few small slow low warm close open narrow raise lift reach pull draw hold rise follow hum brush
  good great well fine nice right sure fun cute awesome amazing cool glad gonna wanna gotta
  okay ok yes yeah yep oh ah um uh hmm haha lol hey hi hello bye goodbye wow please thank sorry dear sir
  dit dire répondit demanda écria reprit ajouta fit fait faire vit voir regarda oui non bien très tout tous plus aussi
  alors puis donc ainsi quand si comme enfin cependant encore déjà peu seulement voici voilà dont où monsieur
  сказал говорить отвечал спросил закричал продолжал возразил смотреть посмотрел взглянул увидел стал пошел сел встал
  очень это свой весь мог который наш ваш однако тотчас глаза рука голова лицо
`);

/** Words that tell next to nothing, however often they come. */
export const SLIGHT = new Set([...GESTURES, ...FILLER]);

/** Events that change a story for good, and the ties between its people. */
export const WEIGHTY = terms(`
  kill murder slay die dead death wound injure poison shoot stab attack destroy burn drown defeat win lose
  steal rob hide bury capture arrest imprison prisoner kidnap escape flee rescue save betray traitor spy
  marry marriage wedding engaged pregnant born divorce inherit adopt
  promise swear vow oath agree refuse decide plan offer order demand threaten warn accuse forgive
  discover reveal confess admit learn explain realize realise secret curse mission
  arrive return join send buy sell hire build named
  father mother son daughter brother sister husband wife uncle aunt cousin nephew niece
`);

/** Nouns that a "he" or a "she" can stand for. */
export const PEOPLE = terms(`
  man men woman women boy girl child children lad lass youth maiden maid lady gentleman fellow stranger people friend
  father mother son daughter brother sister husband wife uncle aunt grandfather grandmother mom dad baby bride widow
  king queen prince princess emperor lord knight master mistress servant chief captain officer soldier guard doctor
  priest monk merchant farmer peasant hunter fisherman sailor thief witch wizard giant dwarf elf troll goblin fairy
  dragon demon monster creature beast wolf fox cat dog horse bird
`);
