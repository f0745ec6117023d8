const wordsOf = (text: string) => text.trim().split(/\s+/);

/** They are indexed, but count only in a query that has nothing else. */
export const STOP_WORDS = new Set(
  wordsOf(`
    a about after again all also am an and any anything are as at be because been before being both but by can
    could did do does doing done each ever for from had has have having he her here hers herself him himself his
    how i if in into is it its itself just kind me might mine more most much must my myself no nor not of off on
    once only or other our ours out over shall she should so some something such than that the their theirs them
    then there these they this those though through to too until up us very was we were what when where whether
    which while who whom whose why will with would yet you your yours yourself`),
);

// Forms that no stemmer can lead back to their word. Those that are more often another word, such as "rose", are left out.
const IRREGULAR = `
  arise:arose,arisen awake:awoke,awoken bear:borne beat:beaten become:became begin:began,begun bend:bent
  bite:bitten bleed:bled blow:blew,blown break:broke,broken breed:bred bring:brought build:built burn:burnt
  buy:bought catch:caught choose:chose,chosen cling:clung come:came creep:crept deal:dealt die:died,dies,dying
  dig:dug draw:drew,drawn dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen
  feed:fed feel:felt fight:fought find:found flee:fled fly:flew,flown,flies forbid:forbade,forbidden
  forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten give:gave,given
  go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept kneel:knelt
  know:knew,known lay:laid lead:led leap:leapt learn:learnt leave:left lend:lent lie:lied,lies,lying light:lit
  lose:lost make:made mean:meant meet:met mistake:mistook,mistaken overcome:overcame pay:paid rebuild:rebuilt
  repay:repaid rewrite:rewrote,rewritten ride:rode,ridden ring:rang,rung rise:risen run:ran say:said
  see:saw,seen seek:sought sell:sold send:sent sew:sewn shake:shook,shaken shine:shone shoot:shot show:shown
  shrink:shrank,shrunk sing:sang,sung sink:sank,sunk sit:sat sleep:slept slide:slid smell:smelt
  speak:spoke,spoken speed:sped spell:spelt spend:spent spill:spilt spin:spun stand:stood steal:stole,stolen
  stick:stuck sting:stung strike:struck swear:swore,sworn sweep:swept swim:swam,swum swing:swung
  take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown try:tried,tries
  understand:understood upset:upsetting wake:woke,woken wear:wore,worn weave:wove,woven weep:wept win:won
  withdraw:withdrew,withdrawn write:wrote,written
  child:children,kid,kids foot:feet goose:geese half:halves knife:knives loaf:loaves man:men mouse:mice
  person:people shelf:shelves thief:thieves tooth:teeth wife:wives wolf:wolves woman:women
  father:dad,daddy mother:mom,mum,mommy,mummy grandfather:grandpa,grandad grandmother:grandma,granny
  favorite:favourite,favourites color:colour,colours neighbor:neighbour,neighbours`;

export const BASE_FORMS = new Map(
  wordsOf(IRREGULAR).flatMap((entry) => {
    const [base = '', ...forms] = entry.split(/[:,]/);
    return forms.map((form) => [form, base] as const);
  }),
);

/** "Anna's" counts as "Anna", and "didn't" as "did". */
export function withoutClitic(word: string): string {
  if (word === "won't") return 'will';
  if (word === "can't") return 'can';
  return word.replace(/(n't|'(s|m|d|re|ve|ll))$/, '');
}
