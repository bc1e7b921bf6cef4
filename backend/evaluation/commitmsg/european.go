//nolint:misspell // these words are not English
package commitmsg

var german = language{
	fix: `behoben|behebe*|behebt|behebung|fehlerbehebung*|fehlerkorrektur*|korrigier*|korrektur*|gefixt|gefixed
		reparier*|berichtig*|beseitigt`,
	feature:     `hinzugefügt|hinzufügen|hinzu|implementier*|eingebaut|eingeführt|ergänzt|erweitert, ^ neu|neue|neuer|neues`,
	performance: `beschleunig*|schneller|optimiert`,
	refactoring: `umbenannt|umbenennen|verschoben|entfernt|entferne*|aufgeräumt|aufräumen|vereinfach*|umgebaut|ausgelagert
		überarbeitet`,
	revert:   `rückgängig|zurückgenommen`,
	upkeep:   `abhängigkeiten aktualisiert, version erhöht`,
	fault:    `absturz*|abstürze|stürzt*|speicherleck|endlosschleife`,
	symptom:  `falsch*|fehlerhaft*|verhinder*, funktioniert* nicht|wieder`,
	cosmetic: `tippfehler*|rechtschreib*|schreibfehler*|compilerwarnung*`,
	tidying:  `formatierung|einrückung|warnung*|kommentar*`,
	filler:   `der|die|das|ein|eine|einige|und|kleine|kleinere|kleiner|diverse|weitere|fehler`,
	vague:    `änderung*|geändert|anpassung*|angepasst|aktualisiert|korrektur*|behoben|zwischenstand`,
	reason:   `weil|damit|sonst|wenn|wegen|falls, um ... zu`,
	breaking: `entfern*|umbenannt|umbenennen|gelöscht|ersetzt`,
	naming:   `umbenannt|umbenenn*`,
}

var french = language{
	fix: `corrig*|correctif*|répare|réparer|réparation|résout|résolu|résolue|résoudre
		résolution du|dun|de|des ... bug*|problème*|erreur*`,
	feature:     `ajout|ajouts|ajoute|ajouter|implémente|implémenter, ^ nouveau|nouvelle|permet|permettre`,
	performance: `accélér*`,
	refactoring: `renomm*|déplac*|supprim*|nettoy*|refonte|réorganis*|factoris*, suppression de|du|des`,
	revert:      `^ annule|annuler, retour arrière`,
	upkeep:      `jour des dépendances, montée de version`,
	fault:       `plantage*|bogue*, fuite mémoire|de, boucle infinie`,
	symptom:     `mauvais*|erroné*|empêche*, ne fonctionn*|marche|marchait|plante pas|plus`,
	cosmetic:    `coquille*|orthographe, faute|fautes de frappe, faute|fautes dorthographe`,
	tidying:     `formatage|avertissement*|commentaire*`,
	filler:      `le|la|les|un|une|de|du|des|dun|dune|et|petit*|quelques|divers|diverses|mineure*|erreur|erreurs`,
	vague:       `modif|modifs|modification|changement*|correction|corrections|correctif*|maj, mise à jour`,
	reason:      `parce|afin|sinon|lorsqu*|quand|puisque|évite*`,
	breaking:    `supprim*|suppression|renomm*|retire*|remplac*`,
	naming:      `renomm*`,
}

var spanish = language{
	fix:         `correg*|corrección|correcciones|corrijo|arregl*|solucion*|repara|reparar|reparado|resuelve|resuelto`,
	feature:     `añad*|agreg*|implementa|implementar|implementado|implementación, ^ nuevo|nueva|permite|permitir|crear|crea`,
	performance: `acelera*|rendimiento`,
	refactoring: `renombr*|elimina|eliminar|eliminado*|limpieza|limpiar, ^ mover|mueve|quitar|quita`,
	revert:      `^ revertir|revierte|deshacer`,
	upkeep:      `actualiz* ... dependencias`,
	fault:       `fuga de memoria, bucle infinito`,
	symptom:     `incorrecto*|incorrecta*|erróne*, no funciona*, ^ evita|evitar ... error|fallo|que`,
	cosmetic:    `errata*|ortogr*|tipográfico*`,
	tidying:     `formato|advertencia*|comentario*`,
	filler:      `el|los|las|una|del|y|se|varios|varias|menor|menores|pequeñ*|algunos|errores`,
	vague:       `cambio|cambios|ajuste|ajustes|arreglo*|corrección|correcciones|actualización|mejoras|avance*|prueba*`,
	reason:      `porque|cuando|evita*, para que, ya que, debido a`,
	breaking:    `elimina|eliminar|eliminado*|renombr*|quita*|reemplaz*`,
	naming:      `renombr*`,
}

var portuguese = language{
	fix:         `correção|correções|consert*|arrum*|resolvido|resolvida`,
	feature:     `adicion*|inclusão|implementação|criação|criado, ^ novo|nova|cria|criar`,
	performance: `otimiz*|desempenho`,
	refactoring: `refator*|renome*|remoção|removid*|limpeza, ^ remover`,
	revert:      `^ reverte|reverter|desfaz`,
	upkeep:      `atualiz* ... dependências`,
	fault:       `vazamento|travamento`,
	symptom:     `errado*|errada*|incorret*, não funciona*`,
	cosmetic:    `digitação`,
	tidying:     `formatação|indentação`,
	filler:      `o|os|um|uma|do|da|dos|e|alguns|algumas|erro|erros`,
	vague:       `alteração|alterações|mudança*|correção|correções|atualização|melhorias`,
	reason:      `pois|quando, devido a|ao`,
	breaking:    `remover|removid*|remoção|renome*`,
	naming:      `renome*`,
}

var italian = language{
	fix:         `correzion*|risolt*|risolv*|sistemat*|ripara*|fixat*, ^ corretto|corretta|corretti|corrette`,
	feature:     `aggiunt*|aggiung*|implementato|implementata, ^ nuovo|nuova`,
	performance: `ottimizz*|velocizz*`,
	refactoring: `rinomin*|rimoss*|rimuov*|rimozione|spostat*|pulizia|semplific*`,
	revert:      `^ annulla`,
	upkeep:      `aggiorn* ... dipendenze`,
	symptom:     `sbagliat*|errato|errati|errate, non funziona*`,
	cosmetic:    `refuso|refusi|battitura`,
	tidying:     `formattazione|commenti|commento`,
	filler:      `il|lo|gli|di|dei|vari|varie|piccol*|alcune|alcuni|errore|errori`,
	vague:       `modifica|modifiche|aggiornament*|correzion*`,
	reason:      `perché|poiché|altrimenti|affinché`,
	breaking:    `rimoss*|rimuov*|rimozione|rinomin*`,
	naming:      `rinomin*`,
}

var dutch = language{
	fix: `opgelost|oplossen|oplossing|herstel*|gerepareerd|repareer|gecorrigeerd|correctie|correcties|verholpen
		verhelp*, ^ los|lost ... op`,
	feature:     `toegevoegd|toevoegen|geïmplementeerd, ^ nieuw|nieuwe|voeg`,
	performance: `sneller|versneld|geoptimaliseerd`,
	refactoring: `hernoem*|verwijder*|verplaats*|opgeruimd|opgeschoond|vereenvoudig*`,
	revert:      `teruggedraaid`,
	symptom:     `verkeerd*|foutie*|onjuist*|voorkom, werkt* niet|weer`,
	cosmetic:    `typfout*|typefout*|tikfout*|spelfout*`,
	tidying:     `opmaak|waarschuwing*|commentaar`,
	filler:      `het|een|en|wat|enkele|fout|fouten|foutje`,
	vague:       `wijziging*|aanpassing*|aangepast|bijgewerkt|opgelost`,
	reason:      `omdat|zodat|anders|wanneer|vanwege`,
	breaking:    `verwijder*|hernoem*|vervang*`,
	naming:      `hernoem*`,
}

var polish = language{
	fix:         `napraw*|popraw|poprawk*|poprawion*|poprawa|poprawia*|poprawienie|poprawił*, usuni* błąd|błędu`,
	feature:     `dodaj*|dodan*|dodał*|implementacja, ^ nowy|nowa|nowe`,
	performance: `optymaliz*|przyspiesz*`,
	refactoring: `refaktor*|usuń|usuni*|przenie*|porządki|uproszcz*, zmiana nazw*`,
	revert:      `cofni*|wycofa*`,
	fault:       `wyciek*|awari*`,
	symptom:     `błędn*|niepoprawn*|nieprawidłow*, nie działa*`,
	cosmetic:    `literów*`,
	tidying:     `formatowani*|ostrzeże*|komentarz*`,
	filler:      `i|w|drobn*|małe|kilka|błąd|błędu|błędów`,
	vague:       `zmiany|zmiana|poprawk*|aktualizacja`,
	reason:      `ponieważ|żeby|aby|gdy|bo|jeśli`,
	breaking:    `usuń|usuni*, zmiana nazw*`,
	naming:      `zmiana nazw*`,
}

var turkish = language{
	fix:         `düzelt*|gideril*|giderme|çözül*|onarıl*, hata*|sorun* gider*|çöz*`,
	feature:     `eklendi|ekle|ekleme|ekledim, ^ yeni`,
	performance: `hızlandır*`,
	refactoring: `kaldırıl*|silindi|taşındı|temizl*|sadeleştir*, yeniden adlandır*`,
	revert:      `geri alındı`,
	fault:       `çökme*|sızıntı*`,
	symptom:     `yanlış|hatalı|çalışmıyor*`,
	cosmetic:    `yazım|imla`,
	tidying:     `biçimlendirme|uyarı*`,
	filler:      `ve|bir|bazı|küçük|ufak|hata|hatalar`,
	vague:       `değişiklik*|güncelle*|düzenleme*|düzelt*`,
	reason:      `çünkü|nedeniyle|için|yüzünden`,
	breaking:    `kaldırıl*|silindi, yeniden adlandır*`,
	naming:      `yeniden adlandır*`,
}

// russian also has the commonest words of Ukrainian.
var russian = language{
	fix:         `исправ*|почин*|пофикс*|пофикш*|фикс|фиксы|багфикс*|хотфикс*|устран*|поправ*|виправ*`,
	feature:     `добав*|реализ*|додан*|додав*|додати, ^ новый|новая|новое|новые|поддержка`,
	performance: `оптимиз*|ускор*`,
	refactoring: `рефактор*|переимен*|удал*|убра*|перенес*|перенос|вынес*|упро*|чистка`,
	revert:      `^ откат*`,
	upkeep:      `обнов* ... зависимост*`,
	fault:       `баг|бага|баги|багов|падени*|падает|падал*|утечк*|краш*|вылет*|зависани*`,
	symptom:     `неверн*|неправильн*|некорректн*, не работа*`,
	cosmetic:    `опечат*|орфограф*|линтер*|одрук*, предупрежден* компилятора`,
	tidying:     `форматировани*|отступ*|предупрежден*|комментари*`,
	filler:      `и|в|мелк*|небольш*|некотор*|разные|ошибка|ошибки|ошибку|ошибок|код|кода`,
	vague:       `правк*|изменени*|исправ*|обнов*|фикс|фиксы|доработк*|баг|бага|баги|багов`,
	reason:      `чтобы|потому|иначе|когда|если|из-за|поскольку|щоб, так как`,
	breaking:    `удал*|убра*|переимен*|замен*`,
	naming:      `переимен*`,
}
