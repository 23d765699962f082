/**
 * Everyday and service words that point to one language. Words that English shares, and the particles of
 * names such as "Los Angeles" and "van der Berg", are left out. English comes first, and so wins a tie.
 */
export const COMMON_WORDS: Record<string, string> = {
  en: `the and you that it not this with have are be been what your my they can would could should there about
    from at but or if how when why where who which please thank thanks yes yeah hello need help get got know
    just like one does did has were she him them our out up back now time name card account call number order
    because very really some any more new going think right good never again still much too here today of`,
  es: `que qué es por para una pero muy gracias hola sí estoy está esto esta tengo quiero necesito puede puedo
    usted ustedes señor señora bueno buenos buenas días tardes porque cuando cómo dónde nadie tarjeta cuenta
    servicio hablar ayuda llamada llamo vez veces funciona problema ya hace mucho muchas todo también harto
    adiós claro dinero factura pedido nombre perfecto inaceptable vergüenza ridículo mis sus ahora bien
    nada sirve gusta tiene tienen estamos están hoy ayer nunca siempre quería cancelar llamar años
    otra otro eso ese aquí pues entonces lo se su te hacer saber número malo molesto enojado`,
  fr: `je vous nous est cest pas les une des du pour avec dans qui mais très merci bonjour bonsoir oui suis jai
    mon votre ça cette ce sont fait veux voudrais parler carte compte problème fois rien beaucoup revoir
    daccord plaît madame monsieur pourquoi toujours nest quil commande bien marre êtes avez ne au sur
    et il elle moi mes vos été fais peux jamais aujourdhui nul honteux voilà allô déjà tout`,
  de: `ich nicht und ist das sie ein eine einen mit für auf ja nein danke bitte guten haben habe mein meine
    wir es zu sehr aber auch noch schon kann können möchte warum wie nichts karte konto rechnung sprechen
    vielen wiederhören tschüss genau ihr ihre ihnen sind wird jetzt immer keine mir mich dem im unverschämtheit
    hallo wieder seit heute geht funktioniert kündigen hilfe frechheit wirklich oder wenn dass bei nur`,
  pt: `não você vocês obrigado obrigada olá oi eu meu minha uma muito isso isto estou tenho quero preciso bom boa
    dia tudo bem cartão conta falar já mais também são foi ao até ninguém atendimento senhor senhora é que está
    por para serviço absurdo tchau`,
  it: `che è sono grazie buongiorno buonasera ciao il gli questo questa molto voglio vorrei perché mio della
    anche più sì prego parlare carta conto nessuno volta niente servizio bene arrivederci siete avete una
    inaccettabile vergogna problema funziona`,
  nl: `ik niet het een jullie mijn dat voor maar heb hebben zijn wil graag dank bedankt goedemorgen goedemiddag
    nee geen ook nog wat kan naar deze dit alstublieft waarom heel ja je belachelijk`,
  pl: `nie się jest że dzień dobry dziękuję proszę tak jestem chcę mój moja czy ale już bardzo dlaczego mnie`,
  tr: `bir bu ve için değil çok merhaba teşekkür teşekkürler ederim evet hayır lütfen istiyorum neden yok`,
  sv: `jag och är inte det att ett för hej mitt ni mycket varför inte har ikke jeg og tusen takk`,
  ro: `și este sunt mulțumesc bună ziua vreau pentru foarte nu vă meu că`,
  id: `saya tidak yang ini itu terima kasih dengan untuk sudah bisa tolong selamat kartu anda`,
  tl: `ang ng mga ako ko po salamat hindi bakit naman kayo ninyo yung aking`,
  vi: `tôi không của là và cảm ơn xin chào bạn được này rất`,
  hi: `hai nahi nahin mera meri aap kya mujhe bahut kyun raha rahi hoon dhanyavaad`,
};

/** Each script with the language that most often uses it on the telephone. Kana comes before Han. */
export const SCRIPTS: Record<string, string> = {
  Hiragana: 'ja',
  Katakana: 'ja',
  Han: 'zh',
  Hangul: 'ko',
  Cyrillic: 'ru',
  Arabic: 'ar',
  Devanagari: 'hi',
  Greek: 'el',
  Hebrew: 'he',
  Thai: 'th',
};
